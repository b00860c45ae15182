"""English articles, plurals and verbs for nouns that are chosen at random. A table's data can override any of them."""

import re

from printkit.runtime.session import cache_in_session


def _parse_pairs(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_IRREGULAR_PLURALS = _parse_pairs(
    "ox:oxen die:dice person:people louse:lice cactus:cacti fungus:fungi larva:larvae genius:geniuses magus:magi "
    "homunculus:homunculi incubus:incubi succubus:succubi cyclops:cyclopes oasis:oases crisis:crises "
    "nemesis:nemeses phenomenon:phenomena quiz:quizzes staff:staves quarterstaff:quarterstaves life:lives "
    "hero:heroes echo:echoes potato:potatoes tomato:tomatoes torpedo:torpedoes volcano:volcanoes cargo:cargoes "
    "mosquito:mosquitoes tornado:tornadoes buffalo:buffaloes domino:dominoes grotto:grottoes"
)
# These apply at the end of a longer word too: werewolf, dormouse, swordsman.
_IRREGULAR_SUFFIXES = _parse_pairs(
    "man:men child:children foot:feet tooth:teeth goose:geese mouse:mice thief:thieves leaf:leaves loaf:loaves "
    "sheaf:sheaves elf:elves wolf:wolves alf:alves dwarf:dwarves scarf:scarves wharf:wharves hoof:hooves "
    "knife:knives wife:wives fish:fish sheep:sheep deer:deer folk:folk people:people"
)
_REGULAR_NOUN = re.compile(r"(?:human|shaman|talisman|german|roman|ottoman|caiman|mongoose)$")
_INVARIANT_NOUN = re.compile(
    r"moose|elk|bison|swine|salmon|trout|cod|grouse|series|species|offspring|spawn|undead|vermin|fey|drow|samurai"
    r"|cattle|barracks|gallows|crossroads|aircraft|spacecraft"
)
_PLURAL = re.compile(r"(?!lens$)\w+[^aiosu]s|(?:\w*(?:s|wo)|)men|\w*(?:feet|mice|geese|children|teeth)|oxen")
_DIE = re.compile(r"d\d")
_HARD_CH = re.compile(r"(?:monarch|patriarch|matriarch|oligarch|stomach|loch|epoch|mech)$")
# The head noun is the last word before any of these: knights of the road, men-at-arms.
_POSTMODIFIER = re.compile(
    r"[ -](?:of|in|on|at|with|without|from|under|for|who|that|which|named|called)[ -]|,|\s\(|\s[–—-]\s|:", re.IGNORECASE
)
_LAST_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]++)[\W_]*+$")
_LEADING_ARTICLE = re.compile(r"(?:an?|the) (?=\S)", re.IGNORECASE)
_SILENT_H = re.compile(r"hour|heir|honest|honou?r")
_CONSONANT_ONSET = re.compile(r"eu|ewe|onc?e\b|ouija|u[bfklrst][aeiou]|ukr|uni(?![nmd])|unidir|unanim|uvu")
_IRREGULAR_VERBS = _parse_pairs("are:is were:was have:has do:does go:goes aren't:isn't don't:doesn't")
_PRONOUN_FORMS = {
    "it": ("it", "it", "its", "itself"),
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "they": ("they", "them", "their", "themselves"),
}
PRONOUNS = tuple(_PRONOUN_FORMS)


@cache_in_session(max_entries=4096)
def choose_article(phrase: str) -> str:
    """Return “a” or “an”, by the initial sound of `phrase`."""
    match = re.search(r"\d[\d,]*|[^\W\d_]+", phrase)
    word = match[0] if match else ""
    if word[:1].isdecimal():
        digits = word.replace(",", "")
        is_vowel = digits[0] == "8" or (digits[:2] in ("11", "18") and len(digits) % 3 == 2)
    elif len(word) == 1 or (word.isupper() and not re.search("[AEIOUY]", word[1:-1]) and len(word) <= 3):
        is_vowel = word[0].upper() in "AEFHILMNORSX"
    else:
        word = word.casefold()
        has_vowel_letter = word != "" and word[0] in "aeiouàáâäæèéêëíîïóôöœúü"
        is_vowel = bool(_SILENT_H.match(word)) or (has_vowel_letter and not _CONSONANT_ONSET.match(word))
    return "an" if is_vowel else "a"


def strip_article(phrase: str) -> str:
    """Return `phrase` without its leading article."""
    return phrase[match.end() :] if (match := _LEADING_ARTICLE.match(phrase)) else phrase


def _find_head_noun(phrase: str) -> re.Match[str] | None:
    return _LAST_WORD.search(phrase, 0, match.start() if (match := _POSTMODIFIER.search(phrase)) else len(phrase))


@cache_in_session(max_entries=4096)
def is_plural(phrase: str) -> bool:
    """Return whether the head noun of `phrase` has a plural form."""
    word = head[1].lower() if (head := _find_head_noun(phrase)) else ""
    return bool(_PLURAL.fullmatch(word)) and word not in _IRREGULAR_PLURALS and not _INVARIANT_NOUN.fullmatch(word)


@cache_in_session(max_entries=4096)
def pluralize_phrase(phrase: str) -> str:
    """Return `phrase` with its head noun in the plural, and no article."""
    phrase = strip_article(phrase)
    if not (head := _find_head_noun(phrase)) or is_plural(phrase):
        return phrase
    word = head[1]
    plural = _pluralize_word(word.lower())
    plural = plural.upper() if word.isupper() and len(word) > 1 else word[0] + plural[1:]
    return phrase[: head.start(1)] + plural + phrase[head.end(1) :]


def _pluralize_word(word: str) -> str:
    if word in _IRREGULAR_PLURALS or _INVARIANT_NOUN.fullmatch(word):
        return _IRREGULAR_PLURALS.get(word, word)
    suffix = next((suffix for suffix in _IRREGULAR_SUFFIXES if word.endswith(suffix)), "")
    if suffix and not _REGULAR_NOUN.search(word):
        return word.removesuffix(suffix) + _IRREGULAR_SUFFIXES[suffix]
    return _append_s(word)


def _append_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "sh", "ch")) and not _HARD_CH.search(word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def conjugate_singular(verb: str) -> str:
    """Return `verb` in the third person singular. In a phrase such as “lie in wait”, the first word changes."""
    first_word, space, remainder = verb.partition(" ")
    return _IRREGULAR_VERBS.get(first_word, _append_s(first_word)) + space + remainder


def get_agreement_forms(pronoun: str) -> dict[str, str]:
    """Return the pronouns and verbs that agree with `pronoun`, keyed by their plural forms."""
    pronouns = dict(zip(_PRONOUN_FORMS["they"], _PRONOUN_FORMS[pronoun], strict=True))
    verbs = {verb: verb if pronoun == "they" else _IRREGULAR_VERBS[verb] for verb in ("are", "were", "have", "do")}
    return pronouns | verbs


def capitalize_sentence(text: str) -> str:
    """Return `text` with its first letter in upper case, unless it starts with dice notation."""
    start = len(text) - len(text.lstrip("*_“‘\"'("))
    if _DIE.match(text, start):
        return text
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def join_with_and(items: list[str]) -> str:
    """Return `items` as “a, b and c”."""
    return " and ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)
