def fizzbuzz(number):
    answer = ""
    if not number % 3:
        answer += "Fizz"
    if not number % 5:
        answer += "Buzz"
    return answer or str(number)
