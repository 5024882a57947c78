def fizz_string(text):
    if len(text) == 0:
        return text
    answer = ""
    if text[0] == "f":
        answer += "Fizz"
    if text[-1] == "b":
        answer += "Buzz"
    if answer == "":
        return text
    return answer
