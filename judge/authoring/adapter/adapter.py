"""Runs the programs that adapter.json names, and gives their result in the way that Kattis expects."""

import json
import os
import re
import subprocess
import sys
import tempfile

HERE = os.path.dirname(os.path.abspath(__file__))
ACCEPTED = 42
REJECTED = 43
# An uncaught exception in Python, Java or Node exits with 1, which is also testlib's code for a wrong answer.
CRASH = re.compile(r'^(Traceback \(most recent call last\):|Exception in thread "|Node\.js v\d)', re.MULTILINE)


def run(program, arguments, **options):
    command = [word.replace("{here}", HERE) for word in program["command"]]
    # SIGPIPE stays ignored, so that an interactor outlives a solution that has ended.
    return subprocess.run(command + arguments + program["args"], restore_signals=False, **options)


def run_testlib(program, arguments, feedback, **options):
    """Returns the credit, from 0 to 1. A failure of the program ends the adapter with a judge error."""
    ended = run(program, arguments, stderr=subprocess.PIPE, **options)
    message = ended.stderr.decode(errors="replace")
    with open(os.path.join(feedback, "judgemessage.txt"), "ab") as file:
        file.write(ended.stderr)
    code = ended.returncode
    percent = re.match(r"partially correct \((\d+)\)", message)
    points = re.match(r"points (\S+)", message)
    if percent and code - int(percent[1]) in (0, 16, 50):
        return int(percent[1]) / 100
    if points and code == 7:
        return float(points[1])
    if code not in (0, 1, 2) or (code != 0 and CRASH.search(message)):
        sys.exit(f"The program failed with exit code {code}. {message}")
    return 1 if code == 0 else 0


def validate_input(validator):
    # Kattis runs every validator on every case, so a group's validator waits for its group to name it.
    if validator.get("forGroups") and validator["forGroups"] not in sys.argv[1:]:
        return ACCEPTED
    return ACCEPTED if run(validator, []).returncode in (0, ACCEPTED) else REJECTED


def give_credit(program, credit):
    if not 0 <= credit <= 1 + 1e-6:
        sys.exit(f"The program gave the score {credit}, where a number from 0 to 1 belongs.")
    if credit == 0:
        return REJECTED
    name = program.get("scoreFile")
    is_partial = credit < 1 - 1e-6
    if is_partial and not name:
        sys.exit("The program gave partial credit, but the package was made for a program that gives none.")
    if name == "score.txt":
        # This file holds points, and the group's argument says what the case is worth.
        write_score(name, float(sys.argv[4]) * (credit if is_partial else 1))
    elif is_partial:
        write_score(name, credit)
    return ACCEPTED


def write_score(name, score):
    with open(os.path.join(sys.argv[3], name), "w") as file:
        print(score, file=file)


def take_score(name):
    """Reads and removes a score that the program wrote. Returns None if there is none."""
    path = os.path.join(sys.argv[3], name)
    if not os.path.exists(path):
        return None
    with open(path) as file:
        text = file.read().strip()
    os.remove(path)
    return float(text) if text else None


def run_kattis(program):
    code = run(program, sys.argv[1:4]).returncode
    if program.get("scoreFile") != "score.txt":
        return code
    credit, points, worth = take_score("score_multiplier.txt"), take_score("score.txt"), float(sys.argv[4])
    if credit is None:
        credit = points / worth if points is not None and worth > 0 else 1
    return give_credit(program, credit) if code == ACCEPTED else code


def validate_output(interactor, checker):
    case_input, answer, feedback = sys.argv[1:4]
    first = interactor or checker
    if first["protocol"] == "kattis":
        return run_kattis(first)
    with tempfile.NamedTemporaryFile(dir=feedback) as output:
        arguments = [case_input, output.name, answer]
        credit = 1
        if interactor:
            credit = run_testlib(interactor, arguments, feedback)
        else:
            output.write(sys.stdin.buffer.read())
            output.flush()
        if checker and abs(credit - 1) <= 1e-6:
            credit = run_testlib(checker, arguments, feedback, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return give_credit(first, credit)


with open(os.path.join(HERE, "adapter.json"), encoding="utf-8") as settings:
    programs = json.load(settings)
if "validator" in programs:
    sys.exit(validate_input(programs["validator"]))
sys.exit(validate_output(programs.get("interactor"), programs.get("checker")))
