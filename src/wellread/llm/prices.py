"""What a call costs, by the list prices that come with genai-prices. Nothing is fetched."""

from genai_prices import Usage, calc_price

from wellread.llm.providers import INCEPTION, Provider


def dollars(provider: Provider, tokens_in: int, tokens_out: int) -> float | None:
    """None when the price is not known. A reseller's is not taken to be the maker's."""
    if provider.free:
        return 0
    usage = Usage(input_tokens=tokens_in, output_tokens=tokens_out)
    try:
        if provider.url == INCEPTION.url:  # listed only under OpenRouter, which adds nothing
            price = calc_price(usage, f"inception/{provider.model}", provider_id="openrouter")
        else:
            price = calc_price(usage, provider.model, provider_api_url=provider.url)
    except (LookupError, ValueError):
        return None
    return float(price.total_price)
