def foreign_language(text: str) -> str:
    return ""


def language_name(code: str) -> str:
    return code
