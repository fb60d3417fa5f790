"""The accessor methods for tables of any shape."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from lexsig.core.errors import CountError
from lexsig.core.kinds import as_list, same_kind
from lexsig.frames.base import Frame, FrameMethods
from lexsig.frames.table_inputs import keyed_like, read_cells
from lexsig.frames.word_rows import WordRows
from lexsig.tables.batch import batch_of_many
from lexsig.tables.long_form import results_by_group
from lexsig.tables.null import NullDistribution, sample_null
from lexsig.tables.options import DEFAULT_DRAWS, Method, Options, Statistic
from lexsig.tables.words import Totals, context_cells, context_results, contrast_counts, word_tuples


class TableMethods(FrameMethods[Frame]):
    def table_test(
        self,
        row: str,
        column: str,
        count: str | None = "count",
        by: str | Sequence[str] | None = None,
        *,
        statistic: Statistic = "g2",
        method: Method = "auto",
        draws: int | None = None,
        seed: int = 0,
    ) -> Frame:
        """Test whether two columns are independent: one result row for the frame, or for each group.

        Args:
            row, column: The columns that name each cell's row and column. Repeated cells are summed.
            count: The column of counts, by default `count` or else `f`; None if each row is one occurrence.
            by: Columns whose groups are each a table.
            statistic, method, draws, seed: As in `lexsig.table_test`.

        >>> cells = pl.DataFrame({"verb": ["pay", "pay", "cut", "cut"], "object": ["tax", "fee", "tax", "cost"]})
        >>> result = cells.with_columns(count=4).assoc.table_test("verb", "object")
        >>> result.select(pl.col("p").round(4), "method", "n_rows", "n_columns").row(0)
        (0.021, 'exact', 2, 3)
        """
        options = Options.checked(statistic, method, draws, seed)
        names = as_list(by)
        groups = {f"by{place}": name for place, name in enumerate(names)}
        cells = read_cells(self._frame, {**groups, "row": row, "column": column}, count).collect()
        keys, results = results_by_group(cells, list(groups), options)
        return cast(Frame, keyed_like(self._frame, keys, names, results))

    def context_test(
        self,
        words: Iterable[Any],
        word: str | None = None,
        context: str | None = None,
        count: str | None = "count",
        *,
        statistic: Statistic = "g2",
        method: Method = "auto",
        draws: int | None = None,
        seed: int = 0,
        whole: bool = False,
    ) -> Frame:
        """Test whether words occur in different contexts: Pedersen's extended bigram difference test.

        The result has a row for each tuple, in order: `word1`, `word2`, ..., then the columns of `table_test`.

        Args:
            words: Tuples of two or more words, or one such tuple.
            word, context: Their columns. By default the word is `w2` and its context `w1`, or else the second
                and the first of a pair; in a table of windows the word is the `node`. Naming one makes the
                other the default.
            count: The column of counts, by default `count` or else `f`; None if each row is one occurrence.
            statistic, method, draws, seed: As in `lexsig.table_test`.
            whole: Take the table as it is, even if its margins show that rows were cut.

        >>> result = lexsig.datasets.state_of_the_union().assoc.context_test([("came", "went")])
        >>> result.select("word1", "word2", "n_rows", "at_floor").row(0)
        ('came', 'went', 2, False)
        """
        options, tuples = Options.checked(statistic, method, draws, seed), word_tuples(words)
        members = [member for group in tuples for member in group]
        found = WordRows(self._frame, members, word, context, count, whole)
        return cast(Frame, same_kind(context_results(found.rows, tuples, options), self._frame))

    def contrast(
        self,
        first: Any,
        second: Any,
        word: str | None = None,
        context: str | None = None,
        count: str | None = "count",
        *,
        totals: Totals = "words",
        whole: bool = False,
    ) -> Frame:
        """A row for each context of two words, ready for any 2 x 2 measure: Pedersen's bigram difference test.

        `k1` and `k2` count the context with each word, out of `n1` and `n2`. `family` is the number of contexts.

        Args:
            first, second: The two words.
            word, context, count, whole: As in `context_test`.
            totals: "words" makes `n1` and `n2` the words' own frequencies. "corpus" makes both the number of
                all pairs, as in the paper's Figure 2; that also reacts to one word simply being commoner.

        >>> counts = pl.DataFrame({"w1": ["he", "he", "it"], "w2": ["came", "went", "came"], "count": [6, 2, 7]})
        >>> counts.assoc.contrast("came", "went").rows()
        [('he', 6, 13, 2, 2, 2), ('it', 7, 13, 0, 2, 2)]
        """
        if totals not in ("words", "corpus"):
            raise ValueError(f"totals must be 'words' or 'corpus', not {totals!r}")
        (words,) = word_tuples([(first, second)])
        found = WordRows(self._frame, words, word, context, count, whole)
        sizes = [found.corpus_size()] * 2 if totals == "corpus" else list(map(found.frequency, words))
        table = contrast_counts(found.rows, words, sizes)
        return cast(Frame, keyed_like(self._frame, table.select("context"), [found.context], table.drop("context")))

    def null_distribution(
        self,
        first: Any,
        second: Any,
        word: str | None = None,
        context: str | None = None,
        count: str | None = "count",
        *,
        statistic: Statistic = "g2",
        draws: int = DEFAULT_DRAWS,
        seed: int = 0,
        whole: bool = False,
    ) -> NullDistribution:
        """`lexsig.null_distribution` of the table that `context_test` tests for two words.

        >>> null = lexsig.datasets.state_of_the_union().assoc.null_distribution("came", "went", draws=1000)
        >>> len(null.statistics)
        1000
        """
        options, tuples = Options.checked(statistic, "monte_carlo", draws, seed), word_tuples([(first, second)])
        rows = WordRows(self._frame, tuples[0], word, context, count, whole).rows
        if rows["count"].has_nulls():
            raise CountError(f"a count of {first!r} or {second!r} is missing; drop its row or write 0")
        return sample_null(batch_of_many(context_cells(rows, tuples), 1), options)
