import pytest

from wellread.memory.context import stands_alone
from wellread.memory.same import is_same, is_twin, may_be_same, same_words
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
    ("a", "b"),
    [
        ("How can I learn Python?", "What is the best way to learn Python?"),
        ("What should I do to sleep better?", "How should I sleep better?"),
        ("How do I reset my router?", "How do you reset your router?"),
        ("How does a heat pump work?", "How do heat pumps work?"),
        ("Can a dog eat grapes?", "Can dogs eat grapes?"),
        ("How do I recycle a battery?", "How can I recycle batteries?"),
        ("Which laptop is best for students?", "What are the best laptops for students?"),
        ("What are some good books on Rome?", "Which is the best book on Rome, and why?"),
        ("What are some symptoms of flu?", "What are the symptoms of flu?"),
        (
            "What is the difference between jam and jelly?",
            "What are the differences between jelly and jam?",
        ),
        ("Does zinc really shorten colds?", "Does zinc shorten colds?"),
        ("How can I tell if milk is sour?", "How do I know whether milk is sour?"),
        ("Where can I buy stamps?", "where to buy stamps"),
    ],
)
def test_another_framing_is_the_same_question_if_it_is_very_near(a, b):
    assert is_same(a, b, 0.95) and is_same(b, a, 0.95)
    assert may_be_same(a, b, 0.95)
    assert not is_same(a, b, 0.85)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("What is the ibuprofen dose for children?", "What is the ibuprofen dose for adults?"),
        ("How do I buy a house?", "What is the best way to sell a house?"),
        ("Should I stretch before running?", "Should I stretch after running?"),
        ("May I wear a helmet in Spain?", "Must I wear a helmet in Spain?"),
        ("Can I take aspirin daily?", "Should I take aspirin daily?"),
        ("How can I increase my blood pressure?", "How do I decrease my blood pressure?"),
        ("How do I bake bread with yeast?", "How can I bake bread without yeast?"),
        ("How do I send money in India?", "How can I send money from India?"),
        ("Who is the president of France?", "Who was the president of France?"),
        ("Who is the mayor of London?", "Who will be the mayor of London?"),
        ("Are all mushrooms poisonous?", "Are some mushrooms poisonous?"),
        ("What is my IP address?", "What is your IP address?"),
        ("How do I find my IP address?", "How do I find your IP address?"),
        ("How do I improve my memory?", "How do I improve your memory?"),
        ("Do cats eat dogs?", "Do dogs eat cats?"),
        ("what is the population of austria", "what is the population of australia"),
        ("How do I learn Python?", "How do I learn Python quickly?"),
        ("Is coffee safe?", "Is coffee safe during pregnancy?"),
        ("东京的人口是多少？", "北京的人口是多少？"),
        ("如何买股票？", "如何卖股票？"),
        ("भारत की राजधानी क्या है?", "नेपाल की राजधानी क्या है?"),
        ("ما هي عاصمة مصر؟", "ما هي عاصمة قطر؟"),
        ("Wie kaufe ich ein Haus?", "Wie verkaufe ich ein Haus?"),
        ("Was kostet das Auto?", "Was kostet das Autos?"),
        ("¿Cómo ir a Madrid?", "¿Cómo ir Madrid?"),
        ("What is Python used for?", "What is a python used for?"),
        ("what is python used for", "what is a python used for"),
        ("How do I clean glass?", "How do I clean glasses?"),
        ("How do I install a window?", "How do I install Windows?"),
        ("How do I use an iron?", "How do I use iron?"),
        ("How do I play a bridge?", "How do I play bridge?"),
        ("how much is an apple worth", "how much is apple worth"),
        ("Is the hepatitis a vaccine safe?", "Is the hepatitis vaccine safe?"),
        ("Why do a few people vote?", "Why do few people vote?"),
        ("What is a good credit score?", "What is the best credit score?"),
        ("What are good fats?", "What are the best fats?"),
        ("What are prime numbers?", "What are some prime numbers?"),
        ("What is the largest city in Spain?", "What are the largest cities in Spain?"),
        ("What is the fastest way to learn French?", "What is the best way to learn French?"),
        ("How do I boil an egg?", "How long do I boil an egg?"),
        ("Where can I renew my passport?", "How can I renew my passport?"),
        ("When was the wheel invented?", "Where was the wheel invented?"),
        ("Why is the sky blue?", "Is the sky blue?"),
        ("How do I find my doctor?", "How do I find a doctor?"),
        ("Why am I boring?", "Why am I bored?"),
        ("What are the best books on India?", "What are the best books in India?"),
        ("Is tea better than coffee?", "Is coffee better than tea?"),
        (
            "What is the difference between a house cat and a dog?",
            "What is the difference between a cat and a house dog?",
        ),
        (
            "What is the difference between tea and coffee with milk?",
            "What is the difference between coffee and tea with milk?",
        ),
        ("How do you say cat in French?", "How do you say cats in French?"),
        ("What does docker image do?", "What does docker images do?"),
        ("Is it safe to fast for a day?", "Is it safe to fast for days?"),
        ("Can dogs eat grapes?", "Do dogs eat grapes?"),
        ("What is the meaning of life?", "What does life mean?"),
        ("who directed alien", "who directed aliens"),
        ("How do I avoid a cold?", "How do I avoid the cold?"),
        ("What is the solar system?", "What is a solar system?"),
        ("How do I increase my rent?", "How do I increase rent?"),
        ("What is an interest rate?", "What are the interest rates?"),
        ("What is the value of Apple?", "What are the values of Apple?"),
        ("What is a hive?", "What are hives?"),
        ("Is an egg a day healthy?", "Are eggs a day healthy?"),
        ("What is the best antivirus for windows?", "What is the best antivirus for window?"),
        ("What is the meaning of life?", "What does life mean?"),
        ("What are some birds of prey?", "What are birds of prey?"),
        ("What are some of the planets?", "What are the planets?"),
    ],
)
def test_no_nearness_outweighs_a_word_that_matters(a, b):
    assert not is_same(a, b, 1)
    assert not is_same(b, a, 1)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Who won the 2018 World Cup?", "Who won the 2022 World Cup?"),
        ("How do I convert CSV to JSON?", "How do I convert JSON to CSV?"),
        ("Which foods are safe for dogs?", "Which foods are not safe for dogs?"),
        ("What is new in C++?", "What is new in C#?"),
        ("东京的人口是多少？", "北京的人口是多少？"),
        ("Is 1.5 mg of melatonin safe?", "Is 15 mg of melatonin safe?"),
        ("What can a 5 mW laser do?", "What can a 5 MW laser do?"),
        ("what can a 5 mw laser do", "what can a 5 kw laser do"),
        ("Do cats eat dogs?", "Do dogs eat cats?"),
        ("What is the population of paris?", "What is the population of london?"),
        ("what is the population of paris", "what's the population of london, please"),
        ("What is Turkey known for?", "What is turkey known for?"),
        ("How do I bake bread with yeast?", "How can I bake bread without yeast?"),
        ("Was ist gut für Hunde?", "Was ist nicht gut für Hunde?"),
        ("भारत की राजधानी क्या है?", "नेपाल की राजधानी क्या है?"),
        ("ما هي عاصمة مصر؟", "ما هي عاصمة قطر؟"),
    ],
)
def test_twins_differ_in_one_particular(a, b):
    assert is_twin(a, b)
    assert is_twin(b, a)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("What is a heat pump?", "what is a heat pump"),
        ("How does a heat pump work?", "How do heat pumps work?"),
        ("How does a heat pump work?", "How efficient is a heat pump?"),
        ("What is a heat pump?", "What does a heat pump cost?"),
        ("How does a heat pump work?", "How does a heat pump work in cold weather?"),
        ("Who won the 2018 World Cup?", "How is green tea brewed?"),
        ("What is the capital of France?", "What is the boiling point of water?"),
        ("东京的人口是多少？", "如何学习编程？"),
    ],
)
def test_same_related_and_unrelated_questions_are_not_twins(a, b):
    assert not is_twin(a, b)
    assert not is_twin(b, a)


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
