"""These are the statuses with which a command exits."""

DONE = 0
NO = 1  # the answer is no, as for an illegal ship or a stranded voyage
BAD_INPUT = 2
