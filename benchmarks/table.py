"""Prints results as the Markdown tables that docs/benchmarks.md holds."""


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def share(count: int, total: int) -> str:
    return f"{count / total:.1%}"
