"""Integers written as English words or as Roman numerals."""

MAX_ROMAN_NUMERAL = 3_999

_WORDS_BELOW_TWENTY = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALE_WORDS = frozendict({10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"})
_ROMAN_NUMERALS = frozendict(M=1000, CM=900, D=500, CD=400, C=100, XC=90, L=50, XL=40, X=10, IX=9, V=5, IV=4, I=1)


def format_english_number(number: int) -> str:
    """Return `number` in English words."""
    if number < 0:
        return f"minus {format_english_number(-number)}"
    if number < 20:
        return _WORDS_BELOW_TWENTY[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return _TENS_WORDS[tens - 2] + (f"-{_WORDS_BELOW_TWENTY[units]}" if units else "")
    scale = next(scale for scale in _SCALE_WORDS if number >= scale)
    quotient, remainder = divmod(number, scale)
    words = f"{format_english_number(quotient)} {_SCALE_WORDS[scale]}"
    return f"{words}{' and' if remainder < 100 else ''} {format_english_number(remainder)}" if remainder else words


def format_roman_numeral(number: int) -> str:
    """Return `number` in Roman numerals. Raise ValueError unless it is from 1 to MAX_ROMAN_NUMERAL."""
    if not 0 < number <= MAX_ROMAN_NUMERAL:
        raise ValueError(f"Roman numerals range from 1 to {MAX_ROMAN_NUMERAL:,}, so there is none for {number}.")
    text = ""
    for numeral, value in _ROMAN_NUMERALS.items():
        count, number = divmod(number, value)
        text += numeral * count
    return text
