"""Times as people read them."""


def clock(time_s: float, decimals: int = 0, padded: bool = False) -> str:
    """83 as 1:23 and 3723 as 1:02:03, or when padded as 00:01:23 and 01:02:03."""
    seconds, fraction = divmod(round(time_s * 10**decimals), 10**decimals)
    hours, minutes = divmod(seconds // 60, 60)
    lead = f"{hours:02}:{minutes:02}" if padded else f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{lead}:{seconds % 60:02}" + (f".{fraction:0{decimals}}" if decimals else "")
