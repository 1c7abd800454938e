import pytest

from wellread.report.kinds import kind_of

ADDRESSES = {
    "official": """www.cdc.gov/flu www.gov.uk/government/news/a data.gov.au www.ine.gob.mx
        www.mhlw.go.jp www.who.int/news/item/a ec.europa.eu/eurostat WWW.NASA.GOV./blog/a
        www.economie.gouv.fr www.nhs.uk:443/a""",
    "journal": """www.nature.com/articles/s41586-1 doi.org/10.1000/xyz pubmed.ncbi.nlm.nih.gov/1
        press.example/doi/full/10.1234/a www.ncbi.nlm.nih.gov/pmc/articles/1""",
    "preprint": "arxiv.org/abs/2401.1 doi.org/10.48550/arXiv.1 www.medrxiv.org/content/10.1101/2",
    "news": """edition.cnn.com/a paper.example/news/a www.nature.com/articles/d41586-1
        paper.example/story/money/2026/05/03/a news.paper.example/a www.bbc.co.uk/sport/1
        paper.example/2026/05/03/politics/a""",
    "vendor": "docs.tool.io/start tool.example/en/pricing learn.microsoft.com/a openai.com/news/a",
    "blog": "me.substack.com/p/a tool.example/blog/a blog.tool.example blogs.bmj.com/a",
    "forum": """old.reddit.com/r/a news.ycombinator.com/item forum.cars.example/a
        cars.example/forums/a tool.example/t/slow-start/12 github.com/a/b/issues/3
        discussions.apple.com/thread/1""",
    "reference": "de.wikipedia.org/wiki/Blog en.wikipedia.org/wiki/news/a www.britannica.com/a",
    None: """gov.example.com notnature.com nature.com.example.org example.com/nasa.gov gov.io
        cdc.gov@example.com example.com/?u=/blog/ example.com/newsletter/a docs.google.com/d/1
        me.example/2026/05/03/my-cat community.com forum.co.uk doi.org/10.5281/zenodo.1
        github.com/a/blog docs.python.org/3 127.0.0.1:80 [::1]/a""",
}


@pytest.mark.parametrize("kind", ADDRESSES)
def test_an_address_gives_its_kind_or_none(kind):
    addresses = ADDRESSES[kind].split()

    assert {a: kind_of(f"https://{a}") for a in addresses} == dict.fromkeys(addresses, kind)
