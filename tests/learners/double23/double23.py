def double23(nums: list[int]) -> bool:
    assert len(nums) <= 2, "too many numbers"
    return nums in ([2, 2], [3, 3])
