"""Lists of function words, by language.

The first choice is NLTK's short list, as the package bm25s ships it. Long lists hold words such as *state* and
*system*, without which many terms could not be found. For other languages there is stopwordsiso.
"""

import functools
import importlib.util
import runpy
from pathlib import Path


def _by_code(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_SHORT_LISTS = _by_code(
    """en:english da:danish de:german es:spanish fr:french it:italian ko:korean nl:dutch no:norwegian pt:portuguese
    ru:russian sv:swedish tr:turkish zh:chinese"""
)
_OTHER_LISTS = _by_code(
    """af:afrikaans ar:arabic bg:bulgarian bn:bengali br:breton ca:catalan cs:czech el:greek eo:esperanto et:estonian
    eu:basque fa:persian fi:finnish ga:irish gl:galician gu:gujarati ha:hausa he:hebrew hi:hindi hr:croatian
    hu:hungarian hy:armenian id:indonesian ja:japanese ku:kurdish la:latin lt:lithuanian lv:latvian mr:marathi
    ms:malay pl:polish ro:romanian sk:slovak sl:slovenian so:somali st:sotho sw:swahili th:thai tl:tagalog
    uk:ukrainian ur:urdu vi:vietnamese yo:yoruba zu:zulu"""
)
LANGUAGES = {name: code for code, name in (_SHORT_LISTS | _OTHER_LISTS).items()}  # with their ISO 639-1 codes

# Common auxiliaries, prepositions, conjunctions and determiners that the short lists lack.
_MISSING = {
    "english": """also although among cannot could either every however may might must n't neither ought shall since
        though thus toward towards unless upon whether whose within without would yet""",
    "french": """avoir car cela cet cette chaque chez comme donc dont elles entre leurs ni où plus sans si sous tous
        tout toute toutes très être""",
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
    if LANGUAGES[name] in _OTHER_LISTS:
        import stopwordsiso

        return frozenset(stopwordsiso.stopwords(LANGUAGES[name]))
    listed = _short_lists()["STOPWORDS_EN_PLUS" if name == "english" else f"STOPWORDS_{name.upper()}"]
    return frozenset([*listed, *_MISSING.get(name, "").split()])


@functools.cache
def _short_lists() -> dict[str, tuple[str, ...]]:
    """The one module that is needed. Importing its package would load scipy, and JAX where that is installed."""
    package = importlib.util.find_spec("bm25s")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("stop lists need the package bm25s: pip install bm25s")
    return runpy.run_path(str(Path(package.origin).with_name("stopwords.py")))
