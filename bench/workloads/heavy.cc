// SPDX-License-Identifier: LGPL-2.1-or-later
/* Something that takes g++ -O2 several seconds. */
#include <map>
#include <regex>
#include <string>
#include <unordered_map>
#include <vector>

template <typename Char> long count_words(const std::basic_string<Char> &text, const Char *pattern)
{
	using string = std::basic_string<Char>;
	std::basic_regex<Char> word(pattern);
	std::unordered_map<string, std::vector<long>> places;

	for (std::regex_iterator<typename string::const_iterator> i(text.begin(), text.end(), word),
	     end;
	     i != end; ++i)
		places[std::regex_replace(i->str(), word, text)].push_back(i->position());
	return std::map<string, std::vector<long>>(places.begin(), places.end()).size();
}

template long count_words(const std::string &, const char *);
template long count_words(const std::wstring &, const wchar_t *);
