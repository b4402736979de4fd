"""A scripted model: `model.py FOLDER` keeps its nth prompt as FOLDER/prompt-n, and does what FOLDER/answer-n says."""

import sys
import time
from pathlib import Path

if __name__ == "__main__":
    folder, prompt = Path(sys.argv[1]), sys.stdin.read()
    number = len(list(folder.glob("prompt-*"))) + 1
    (folder / f"prompt-{number}").write_text(prompt)
    answer = (folder / f"answer-{number}").read_text()
    if answer == "FAIL":
        sys.exit("out of credit")
    if answer == "HANG":
        time.sleep(600)
    while answer == "BABBLE":
        print("la " * 10_000)
    print(answer.replace("ECHO", prompt))
