"""The analyst's work with no model: it follows the names that the best passages bring up."""

from wellread.evidence.terms import names, subject_words, terms
from wellread.graph.deep.dossier import Analysis, Dossier, Score, Strand

BEST = 2  # passages


def analyse(dossier: Dossier) -> Analysis:
    return Analysis(
        scores=[Score(part=s.part.id, queries=_leads(s, dossier)) for s in dossier.to_analyse]
    )


def _leads(strand: Strand, dossier: Dossier) -> list[str]:
    """Each new name, with the words of the question that its passage leaves unanswered."""
    question = strand.searched[0]
    known = set(terms(" ".join(strand.searched)))
    queries = []
    for passage in dossier.read(strand.found[-1][:BEST]):
        held = set(terms(passage.in_context))
        rest = [word for word in subject_words(question) if not held.issuperset(terms(word))]
        new = [name for name in names(passage.text) if not known.issuperset(terms(name))]
        queries += [" ".join([name, *rest]) for name in new[:1] if rest]
    return queries
