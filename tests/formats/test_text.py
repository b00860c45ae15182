"""Decoding: a file is read correctly, or is rejected as ambiguous."""

import pytest

from printkit.core.diagnostics import DiagnosticCollector, InputError
from printkit.formats.text import read_text
from tests.support.ship_records import write_file

SENTENCES = {
    "cp1252": "The ferryman’s café opens at dawn, and the señora takes 1½ pennies for the crossing.",
    "cp1250": "Przewoźnik czeka na brzegu rzeki, a podróżni płacą mu za każdą przeprawę złotą monetą.",
    "cp1251": "Паромщик ждёт на берегу реки, и путники платят ему за каждую переправу золотой монетой.",
    "koi8-r": "Паромщик ждет на берегу реки, и путники платят ему за каждую переправу золотой монетой.",
    "cp1253": "Ο βαρκάρης περιμένει στην όχθη του ποταμού και οι ταξιδιώτες τον πληρώνουν με ένα νόμισμα.",
    "cp932": "渡し守は川岸で待っていて、旅人は川を渡るたびに金貨を一枚払います。",
    "mac-roman": "Le passeur attend près de la rivière, et les voyageurs le paient à chaque traversée de l'été.",
}


@pytest.mark.parametrize("encoding", SENTENCES)
def test_full_length_legacy_file_is_decoded_with_a_note(tmp_path, encoding):
    text, collector = f"{SENTENCES[encoding]}\n" * 8, DiagnosticCollector()
    assert read_text(write_file(tmp_path, "a.md", text.encode(encoding)), diagnostics=collector) == text
    assert [note.code for note in collector.diagnostics] == ["detected-encoding"]


ENGLISH = "The ferryman’s boat leaves at dawn, and he says “the crossing costs one penny”.\n" * 40


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Michał", "cp1250"), ("Małgorzata and Łukasz of Łódź", "cp1250"), ("Erdoğan and Işık", "cp1254")],
)
def test_english_with_a_few_names_from_another_code_page_is_ambiguous(tmp_path, names, encoding):
    with pytest.raises(InputError, match=f"ambiguous. The best guess, {encoding}, gives “{names.split()[0]}”"):
        read_text(write_file(tmp_path, "a.md", f"{ENGLISH}{names}\n{ENGLISH}".encode(encoding)))


@pytest.mark.parametrize("names", ["", "naïve", "Nazgûl", "5 m³ for £2", "Søren of Tromsø", "Hélène, señor, mêlée"])
def test_english_with_a_few_western_names_is_decoded(tmp_path, names):
    text = f"{ENGLISH}{names}\n{ENGLISH}"
    assert read_text(write_file(tmp_path, "a.md", text.encode("cp1252"))) == text


@pytest.mark.parametrize("word", ["Bär", "½", "Hunter’s"])
def test_windows_table_of_names_and_numbers_is_decoded(tmp_path, word):
    text = "Name;Cost;Qty\n" + "".join(f"Wolf {number};{number % 7};2\n" for number in range(50)) + f"A {word} B;1;1\n"
    assert read_text(write_file(tmp_path, "a.csv", text.encode("cp1252"))) == text


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("Jalapeño", "cp1252"), ("Perché", "cp1252"), ("Łódź", "cp1250"), ("Crème", "mac-roman"), ("Garçon", "cp850")],
)
def test_short_legacy_file_needs_encoding_option(printkit, tmp_path, word, encoding):
    write_file(tmp_path, "a.csv", f"d2,Result\n1-2,{word}\n".encode(encoding))
    message = printkit("roll", "a.csv", status=1).stderr
    assert all(part in message for part in ("a.csv:2", "ambiguous", "gives “", "UTF-8", "--encoding"))
    assert printkit("roll", "a.csv", "--encoding", encoding).stdout == f"{word}\n"


def test_encoding_option_does_not_affect_unicode_files(printkit, tmp_path):
    for encoding in ("utf-8", "utf-16"):
        write_file(tmp_path, "a.csv", "d2,Result\n1-2,Crème\n".encode(encoding))
        assert printkit("roll", "a.csv", "--encoding", "cp1250").stdout == "Crème\n"


@pytest.mark.parametrize("name", ["klingon", "zlib"])
def test_unknown_encoding_is_rejected(printkit, tmp_path, name):
    write_file(tmp_path, "a.csv", "Fog\n")
    assert f"--encoding: “{name}” is not an encoding" in printkit("roll", "a.csv", "--encoding", name, status=1).stderr


def test_binary_file_is_rejected(tmp_path):
    with pytest.raises(InputError, match="is not text"):
        read_text(write_file(tmp_path, "a.md", bytes(range(256))))
