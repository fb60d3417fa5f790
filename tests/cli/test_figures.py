import pytest


@pytest.mark.parametrize(
    ("command", "drawn"),
    [
        ("collocations --demo", "al qaida"),
        ("collocations go.csv --f with --f1 sum --f2 all --N 60000 -m clopper_lower", "$5"),
        ("keywords --demo", "tonight"),
        ("compare came went --demo", "degrees of freedom"),
    ],
)
def test_each_ranking_draws_its_figure(run, save, tmp_path, command, drawn):
    save("go.csv", "verb,with,all\nsee,120,570\n$5,9,240\n")
    assert run(f"{command} --plot figure.svg").rows
    assert drawn in (tmp_path / "figure.svg").read_text(encoding="utf-8")


def test_a_figure_that_cannot_be_saved_is_refused_first(run):
    assert ".pdf" in run("collocations --demo --plot figure.doc", status=1).err
    assert "no folder" in run("collocations --demo --plot absent/figure.pdf", status=1).err
