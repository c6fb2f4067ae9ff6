def forms(script, written):
    token = next(token for token in script.tokens if script.written[slice(*token.span)] == written)
    return [" ".join(word.text.lower() for word in reading) for reading in token.readings]


def sounds(language, text, index=0):
    return {" ".join(said) for said in language.read(text).words[index].pronunciations}


def likeliest(language, text):
    return " ".join("".join(word.pronunciations[0]) for word in language.read(text).words)
