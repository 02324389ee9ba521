# SPDX-License-Identifier: LGPL-2.1-or-later
#
# What takes long to make is kept outside the checkout, under a name that its inputs decide.
# shellcheck disable=SC2154 # see guest.bash

cache=${CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/perfproof}/qemu

die() {
	echo "${0##*/}: $*" >&2
	exit 2
}

need() {
	local program

	for program; do
		command -v "$program" >/dev/null ||
			die "$program is missing. ci/with-deps installs what a make target needs."
	done
}

digest() {
	sha256sum | cut -c -16
}

# Seconds between two reports on a long job.
progress_interval=${PROGRESS_INTERVAL:-30}

# usage: show_progress TITLE LOG
# Copies its input to the log, and says now and then how far it has got, also while it is silent.
show_progress() {
	local title=$1 log=$2 piece line='' last='' lines=0 status=0
	local start=$SECONDS next=$((SECONDS + progress_interval))
	# What "read" gives at the end of its input. After a time-out it gives more than 128.
	local end_of_input=1

	while [ "$status" -ne $end_of_input ]; do
		status=0
		IFS= read -r -t "$progress_interval" piece || status=$?
		printf '%s' "$piece"
		line+=$piece
		if [ "$status" -eq 0 ]; then
			echo
			last=$line line='' lines=$((lines + 1))
		fi
		((SECONDS >= next)) || continue
		next=$((SECONDS + progress_interval))
		printf '          %s: %d s, line %d: %.60s\n' "$title" $((SECONDS - start)) $lines \
			"${last//[^[:print:]]/}" >&2
	done >"$log"
}

# usage: logged TITLE LOG COMMAND...
# The command stops at its first error, which bash would not do inside a condition.
logged() {
	local title=$1 log=$2 status
	shift 2

	echo "  BUILD   $title" >&2
	set +e
	(
		set -e
		"$@"
	) </dev/null 2>&1 | show_progress "$title" "$log"
	status=${PIPESTATUS[0]}
	set -e
	[ "$status" -ne 0 ] || return 0
	tail -n 20 "$log" >&2
	die "could not build $title. The whole log is $log"
}

# usage: cached TITLE INPUTS RECIPE [ARGUMENT...]
# Prints the folder that the function RECIPE fills. The folder's name depends on the text INPUTS,
# on the recipe's code and on its arguments. The recipe runs in an empty scratch folder and writes
# to $out, which gets its final name only when the recipe has succeeded.
cached() (
	title=$1 inputs=$2
	shift 2
	folder=$cache/$title-$(printf '%s\n' "$inputs" "$(declare -f "$1")" "${@//$cache/}" | digest)

	mkdir -p "$cache/tmp"
	if [ ! -d "$folder" ]; then
		exec 9>"$cache/tmp/$title.lock"
		flock -n 9 || { echo "  WAIT    $title is being built by another run" >&2 && flock 9; }
	fi
	if [ ! -d "$folder" ]; then
		scratch=$cache/tmp/$title out=$cache/tmp/$title.out
		rm -rf "$scratch" "$out"
		mkdir "$scratch" "$out"
		cd "$scratch" || exit
		logged "$title" "$scratch.log" "$@"
		mv "$out" "$folder"
		rm -rf "$scratch"
	fi
	echo "$folder"
)
