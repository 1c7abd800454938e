"""With no model, further rounds follow the names that were found."""

QUESTION = "Where was the founder of Brightwater Mills born?"
FOUNDED = "The founder of Brightwater Mills was Edith Marlowe, who ran the firm for thirty years."


async def test_a_new_name_is_searched_with_what_is_still_unanswered(me, web):
    web.pages = []
    history = "It opened in March near Stony Ford, and made cloth for the whole of the valley."
    web.add("https://mills.example/", "Brightwater Mills", f"{history} {FOUNDED}")

    await me.ask(QUESTION, mode="deep", depth="brief")

    assert "Edith Marlowe born" in web.queries


async def test_no_name_is_followed_once_a_passage_has_all_that_was_asked(me, web):
    web.pages = []
    web.add("https://mills.example/", "Brightwater Mills", f"{FOUNDED} She was born in Stony Ford.")

    await me.ask(QUESTION, mode="deep", depth="brief")

    assert len(web.queries) == 1
