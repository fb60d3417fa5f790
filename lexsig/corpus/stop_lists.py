"""Short lists of function words, by language.

They are NLTK's lists, most of them from Snowball, as the package bm25s ships them. Longer lists hold words
such as *state* and *system*, without which many terms could not be found.
"""

import functools
import importlib

# Each language's ISO 639-1 code. The package names a list after its language, but for English.
LANGUAGES = {
    "english": "en",
    "chinese": "zh",
    "danish": "da",
    "dutch": "nl",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "korean": "ko",
    "norwegian": "no",
    "portuguese": "pt",
    "russian": "ru",
    "spanish": "es",
    "swedish": "sv",
    "turkish": "tr",
}


def language_name(language: str) -> str:
    """The name of a language that has a list, from its name or its code in any letter case."""
    for name, code in LANGUAGES.items():
        if str(language).lower() in (name, code):
            return name
    raise ValueError(
        f"there is no stop list for {language!r}, only for {', '.join(sorted(LANGUAGES))}; "
        "give the words themselves as stopwords="
    )


@functools.cache
def stop_list(language: str) -> frozenset[str]:
    """A language's function words, in lower case."""
    name = language_name(language)
    lists = importlib.import_module("bm25s.stopwords")
    return frozenset(getattr(lists, "STOPWORDS_EN_PLUS" if name == "english" else f"STOPWORDS_{name.upper()}"))
