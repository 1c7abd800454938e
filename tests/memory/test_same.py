import pytest

from wellread.memory.context import stands_alone
from wellread.memory.same import same_words
from wellread.memory.shelf_life import shelf_life


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("What is a heat pump?", "what is a heat pump"),
        ("What's a heat-pump?", "  What is a HEAT PUMP ?? "),
        ("Who leads the ECB?", "who leads the ecb"),
        ("How do I boil an egg?", "Please, how to boil an egg"),
        ("What is inflation?", "Can you tell me what is inflation, please?"),
        ("Why isn’t ice wet?", "why isn't ice wet"),
        ("东京的人口是多少？", "东京的人口是多少"),
        ("What is a cafe\u0301?", "What is a café?"),
    ],
)
def test_spelling_and_manners_do_not_make_another_question(a, b):
    assert same_words(a, b)
    assert same_words(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Is -5 cold?", "Is 5 cold?"),
        ("What is 10² in words?", "What is 102 in words?"),
        ("What is 5!?", "What is 5?"),
        ("Is 1,500 large?", "Is 1.500 large?"),
        ("Is .5 mg safe?", "Is 5 mg safe?"),
        ("Is $5 a lot?", "Is €5 a lot?"),
        ("Is 5% a lot?", "Is 5 a lot?"),
        ("Is 5' tall?", 'Is 5" tall?'),
        ("How big is a Mb?", "How big is a MB?"),
        ("What is C?", "What is C++?"),
        ("What is .NET?", "What is NET?"),
        ("Is a > b?", "Is a < b?"),
        ("What does ?. do in Kotlin?", "What does ?: do in Kotlin?"),
        ("What does == do?", "What does != do?"),
        ("What does git branch -d do?", "What does git branch -D do?"),
        ("Is vitamin a safe?", "Is vitamin safe?"),
        ("Is blood type A+ rare?", "Is blood type A- rare?"),
        ("What is a matrix?", "What is The Matrix?"),
        ("Who is the king?", "Who was the king?"),
        ("¿Qué es un año?", "¿Qué es un ano?"),
        ("Summarise https://a.example/Ab", "Summarise https://a.example/ab"),
        ("What does `?` do in Rust?", "What does `!` do in Rust?"),
        ("What is f'(x) here?", "What is f(x) here?"),
        ("Why is n! so large?", "Why is n so large?"),
        ("What is SAD?", "What is sad?"),
        ("What is Turkey known for?", "What is turkey known for?"),
        ("🍎?", "🍊?"),
    ],
)
def test_a_sign_a_unit_or_a_word_does(a, b):
    assert not same_words(a, b)
    assert not same_words(b, a)


@pytest.mark.parametrize(
    "question",
    [
        "What is a heat pump and how does it work?",
        "Is it safe to eat raw eggs?",
        "How long does it take to boil an egg?",
        "Why do cats lick their paws?",
        "Which animals that live in water have lungs?",
        "What happened in the last year of the war?",
        "Summarise this https://a.example/b",
    ],
)
def test_these_mean_the_same_anywhere(question):
    assert stands_alone(question)


@pytest.mark.parametrize(
    "question",
    [
        "And in France?",
        "How efficient is it?",
        "Where was she born?",
        "Summarise this",
        "Is that true for cats?",
        "Which one is cheaper?",
        "What happened in markets today?",
        "Best films of last year",
        "Wie ist das Wetter heute?",
    ],
)
def test_these_lean_on_the_chat_or_the_day(question):
    assert not stands_alone(question)


@pytest.mark.parametrize(
    ("question", "life"),
    [
        ("What is the price of copper?", "fast"),
        ("Who leads the ECB now?", "fast"),
        ("Was kostet ein Bitcoin?", "fast"),
        ("Did Arsenal win?", "fast"),
        ("Is the site down?", "fast"),
        ("Which phone has the best camera?", "slow"),
        ("When was the Eiffel Tower built?", "stable"),
    ],
)
def test_the_words_suggest_a_shelf_life(question, life):
    assert shelf_life(question) == life
