"""Measures how often a file in a legacy encoding is read correctly, rejected as ambiguous, or garbled.

    python benchmarks/encoding_detection.py [LOCALE_DIRECTORY]

The text comes from GLib's and GTK's installed translations, and from the bundled packs for English.
"""

import gettext
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from printkit.formats.text import detect_encoding
from printkit.runtime.files import BUNDLED_DIRECTORY

WINDOWS_ENCODINGS = {
    **dict.fromkeys(("en", "de", "fr", "es", "it", "pt_BR", "sv", "nl"), "cp1252"),
    **dict.fromkeys(("pl", "cs", "hu"), "cp1250"),
    **{"ru": "cp1251", "el": "cp1253", "tr": "cp1254", "lt": "cp1257", "ja": "cp932", "ko": "cp949", "zh_CN": "gbk"},
}
OTHER_ENCODINGS = [("de", "mac-roman"), ("fr", "mac-roman"), ("de", "cp850"), ("fr", "cp850"), ("ru", "koi8-r")]
CHARACTER_COUNTS = (60, 200, 500, 2000, 20_000)
SAMPLES_PER_CASE = 5


def read_lines(language: str, locale_directory: Path) -> Iterator[str]:
    """Yield lines of prose in `language`, from the catalogues in `locale_directory`."""
    if language == "en":
        for path in sorted(BUNDLED_DIRECTORY.glob("data/*/prose/*.md")):
            yield from filter(None, path.read_text("utf-8").replace("'", "’").splitlines())
    for path in sorted(locale_directory.glob(f"{language}/LC_MESSAGES/g[lt][ik]*[23]0*.mo")):
        with path.open("rb") as stream:
            messages = vars(gettext.GNUTranslations(stream))["_catalog"]
        yield from (text for key, text in messages.items() if key and len(text) > 20 and not set("%_") & set(text))


def generate_sample(lines: list[str], character_count: int, is_table: bool, random: Random) -> str:
    """Return `character_count` characters of consecutive `lines`, as prose or, if `is_table`, as CSV rows."""
    text, index = "", random.randrange(len(lines))
    while len(text) < character_count:
        line = lines[(index := index + 1) % len(lines)]
        row = f"{' '.join(line.split()[:2])};{random.randint(1, 9)};{random.randint(1, 99)};img/c{index}.png"
        text += (row if is_table else line) + "\r\n"
    return text


def insert_foreign_words(english: str, lines: list[str], word_count: int, random: Random) -> str:
    """Return `english` with `word_count` of the words in `lines` that are not ASCII, as a few names would be."""
    words = sorted({word for line in lines for word in line.split() if word.isalpha() and not word.isascii()})
    return f"{english[:5000]} {' and '.join(random.choices(words, k=word_count))} {english[5000:]}"


def print_foreign_word_counts(locale_directory: Path, random: Random) -> None:
    """Print the counts for English text with a few words of another language that is written in Latin letters."""
    english = "\r\n".join(read_lines("en", locale_directory))[:10_000].encode("cp1250", "ignore").decode("cp1250")
    for family, languages in (("Western", "de fr es it pt_BR sv nl"), ("other", "pl cs hu tr lt")):
        counts = {word_count: Counter[str]() for word_count in (1, 3, 8)}
        for language in languages.split():
            lines, encoding = list(read_lines(language, locale_directory)), WINDOWS_ENCODINGS[language]
            for word_count, counter in counts.items() if lines else ():
                for _ in range(2 * SAMPLES_PER_CASE):
                    text = insert_foreign_words(english, lines, word_count, random)
                    counter[classify_result(text.encode(encoding, "ignore").decode(encoding), encoding)] += 1
        for word_count, counter in counts.items():
            print(f"English with {word_count} {family} words: {dict(counter)}")


def classify_result(text: str, encoding: str) -> str:
    """Return what happens to `text` when it is saved in `encoding`."""
    content = text.encode(encoding)
    detected = detect_encoding(content)
    if not (detected.name and detected.is_sure):
        return "rejected"
    return "correct" if content.decode(detected.name, "replace") == text else "garbled"


def main() -> None:
    """Print the counts for each family of encodings and each length."""
    locale_directory, random = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/locale"), Random(1)
    for family, cases in (("Windows", list(WINDOWS_ENCODINGS.items())), ("Mac, DOS, KOI8", OTHER_ENCODINGS)):
        counts = {character_count: Counter[str]() for character_count in CHARACTER_COUNTS}
        for language, encoding in cases:
            lines = [
                line.encode(encoding, "ignore").decode(encoding) for line in read_lines(language, locale_directory)
            ]
            for character_count, counter in counts.items() if lines else ():
                for index in range(2 * SAMPLES_PER_CASE):
                    if not (text := generate_sample(lines, character_count, index % 2 == 1, random)).isascii():
                        counter[classify_result(text, encoding)] += 1
        for character_count, counter in counts.items():
            print(f"{family}, {character_count:,} characters: {dict(counter)}")
    print_foreign_word_counts(locale_directory, random)


if __name__ == "__main__":
    main()
