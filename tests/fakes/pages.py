"""A small web, written for the tests. Its sites do not exist."""


def page(url, title, text, **more):
    return {"url": url, "title": title, "text": text, **more}


PAGES = [
    page(
        "https://energy.example/heat-pumps",
        "Heat pumps",
        "A heat pump is a machine that moves heat from a cold place to a warm one. It uses a "
        "refrigerant, which boils outdoors and condenses indoors.\n"
        "A heat pump delivers about three units of heat for each unit of electricity, because "
        "moving heat takes less work than making it.\n"
        "Frost forms on the outdoor coil of a heat pump in damp weather, and a short defrost "
        "cycle melts it.",
        published_date="Tue, 03 Nov 2026 09:00:00 GMT",
    ),
    page(
        "https://homes.example/heating-costs",
        "What home heating costs",
        "Installing a heat pump in a small house costs between 7,000 and 13,000 pounds. Larger "
        "radiators are often needed, since the water is cooler than a boiler's.",
    ),
    page(
        "https://drinks.example/tea",
        "Green tea",
        "Green tea is made from leaves that are heated soon after picking, which stops them from "
        "browning.\nGreen tea is best brewed at about 80 degrees, because boiling water makes it "
        "bitter.",
    ),
    page(
        "https://civil.example/bridges",
        "Suspension bridges",
        "A suspension bridge hangs its deck from cables that run over tall towers.\nThe cables of "
        "a suspension bridge are fixed in concrete anchorages, which resist their pull.",
    ),
    page(
        "https://atlas.example/spain",
        "Spain",
        "The capital of Spain is Madrid, which lies near the middle of the country.",
    ),
    page(
        "https://atlas.example/france",
        "France",
        "The capital of France is Paris, which stands on the river Seine.",
    ),
]
