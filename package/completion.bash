# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Commands and options come from perfproof's own --help, and anything else is a file.
_perfproof() {
	local word=${COMP_WORDS[COMP_CWORD]} command=("${COMP_WORDS[@]:0:COMP_CWORD}") depth=2 pattern

	[ "${command[1]-}" != synth ] || depth=3
	if ((COMP_CWORD < depth)); then
		pattern='s/^  \([a-z]*\) .*/\1/p'
	elif [[ $word == -* ]]; then
		pattern='s/^ .\{5\}\(--[a-z-]*\).*/\1/p'
	else
		return
	fi
	mapfile -t COMPREPLY < <(compgen -W "$("${command[@]:0:depth}" --help | sed -n "$pattern")" \
		-- "$word")
}

complete -o default -F _perfproof perfproof
