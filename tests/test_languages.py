"""Questions in other scripts, under the default settings."""

from dataclasses import dataclass

import pytest

from tests.person import shown
from tests.samples import page, passage
from wellread.evidence.embedder import Embedder
from wellread.evidence.rank import rank
from wellread.evidence.split import split
from wellread.evidence.terms import terms
from wellread.memory.context import stands_alone
from wellread.settings import Settings
from wellread.text import sentences
from wellread.turn import Usage

URL = "https://rivers.example/nile"


@dataclass
class Case:
    language: str
    question: str
    retyped: str
    other: str  # it differs in one word
    why: str
    answer: str
    other_answer: str
    filler: str


CASES = [
    Case(
        "Chinese",
        question="尼罗河有多长？",
        retyped="尼罗河有多长?",
        other="亚马逊河有多长？",
        why="为什么？",
        answer="尼罗河全长约6650公里，向北流入地中海。",
        other_answer="亚马逊河全长约6400公里，向东流入大西洋。",
        filler="许多城市建在水边，因为那里的土地肥沃，交通也方便。",
    ),
    Case(
        "Hindi",
        question="नील नदी कितनी लंबी है?",
        retyped="नील नदी  कितनी लंबी है",
        other="अमेज़न नदी कितनी लंबी है?",
        why="क्यों?",
        answer="नील नदी लगभग 6650 किलोमीटर लंबी है और भूमध्य सागर में गिरती है।",
        other_answer="अमेज़न नदी लगभग 6400 किलोमीटर लंबी है और अटलांटिक में गिरती है।",
        filler="कई शहर पानी के किनारे बसे हैं, क्योंकि वहाँ की मिट्टी उपजाऊ होती है।",
    ),
    Case(
        "Arabic",
        question="ما طول نهر النيل؟",
        retyped="ما طول نهر النيل ?",
        other="ما طول نهر الأمازون؟",
        why="لماذا؟",
        answer="يبلغ طول نهر النيل نحو 6650 كيلومترا ويصب في البحر المتوسط.",
        other_answer="يبلغ طول نهر الأمازون نحو 6400 كيلومتر ويصب في المحيط الأطلسي.",
        filler="بنيت مدن كثيرة قرب الماء لأن الأرض هناك خصبة والنقل سهل.",
    ),
]


@pytest.fixture(params=CASES, ids=lambda case: case.language)
def case(request, web):
    case = request.param
    web.pages = []
    web.add(URL, "Rivers", "\n".join([case.filler, case.other_answer, case.answer]))
    return case


async def researches_and_remembers(me, web, case):
    await me.ask("What is a heat pump?")  # a chat that the question must not be taken to lean on
    first = await me.remember(case.question)

    assert web.queries[-1] == case.question
    finding = first.report.findings[0]
    assert case.answer[:-1] in finding.text
    assert finding.verdict == "supported"
    assert first.report.citations.passages[finding.marks[0].passage].text == case.answer
    assert f"1. [Rivers]({URL})" in shown(first)

    for question in (case.question, case.retyped):
        again = await me.elsewhere().ask(question)
        assert (again.report.origin, again.usage) == ("memory", Usage())
        assert again.report.findings == first.report.findings

    other = await me.elsewhere().ask(case.other)
    assert web.queries[-1] == case.other
    assert case.other_answer[:-1] in other.report.findings[0].text


@pytest.fixture
def heat_pumps(web, case):
    web.add("https://energy.example/", "Heat pumps", "A heat pump moves heat to a warm place.")


@pytest.mark.usefixtures("heat_pumps")
async def test_a_question_is_quoted_and_remembered(me, web, case):
    await researches_and_remembers(me, web, case)


@pytest.mark.usefixtures("heat_pumps")
async def test_a_question_is_written_up_and_remembered(me, web, model, case):
    model.routes = [{}, *[{"language": case.language}] * 2]
    model.writings = [
        None,
        *(f"{text[:-1]} [1]{text[-1]}" for text in (case.answer, case.other_answer)),
    ]

    await researches_and_remembers(me, web, case)


async def test_why_is_about_the_answer_at_hand(me, web, case):
    await me.ask(case.question)

    assert (await me.ask(case.why)).report.intent == "follow_up"
    assert web.queries == [case.question]


@pytest.mark.parametrize(
    "forms",
    [
        "مضخة المضخة والمضخات بالمضخة",
        "كتاب كِتَابٌ الكتـــاب",
        "إسلام الاسلام",
        "ज़मीन जमीन",
        "नदी नदियों",
        "गाँव गांव",
        "Москва Москве",
        "1990 ١٩٩٠ १९९० １９９０",
    ],
)
def test_the_forms_of_a_word_are_one_term(forms):
    first, *others = terms(forms)

    assert others == [first] * forms.count(" ")


@pytest.mark.parametrize("question", ["ما هي الطاقة؟", "ऊर्जा क्या है?", "Что это за энергия?"])
def test_the_words_that_ask_are_not_terms(question):
    assert len(terms(question)) == 1


async def test_a_word_of_one_character_is_found_and_no_english_model_is_loaded_for_it():
    passages = [passage("咖啡产于巴西。"), passage("绿茶产于浙江。")]
    embedder = Embedder(Settings())

    assert await rank(passages, ["茶"], 2, embedder) == [passages[1]]
    assert not embedder.model.built


@pytest.mark.parametrize(
    "parts",
    [
        ["Это было в 1990 г. в Москве. ", "А. С. Пушкин жил там."],
        ["यह पहला है।", "यह दूसरा है।"],
    ],
)
def test_sentences_end_where_their_language_ends_them(parts):
    line = "".join(parts)

    assert [line[start:end] for start, end in sentences(line)] == [p.strip() for p in parts]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("茶是热的[1]，也是湿的。[2][3]", "茶是热的，也是湿的。"),
        ("चाय गरम है।[12]", "चाय गरम है।"),
        ("الشاي ساخن،[4] وهو لذيذ.", "الشاي ساخن، وهو لذيذ."),
        ("这个套餐分为以下三个等级：\n基础\n高级", "这个套餐分为以下三个等级： 基础; 高级"),
    ],
)
def test_footnotes_and_lists_are_told_by_other_scripts_punctuation(text, kept):
    assert [piece.text for piece in split(page(text))] == [kept]


@pytest.mark.parametrize(
    "question",
    [
        "它有多长？",
        "法国呢？",
        "यह कितनी लंबी है?",
        "और फ्रांस में?",
        "كم طوله؟",
        "وفي فرنسا؟",
        "Сколько он стоит?",
        "今年的油价是多少？",
    ],
)
def test_a_question_that_leans_on_its_chat_or_day_does_not_stand_alone(question):
    assert not stands_alone(question)
