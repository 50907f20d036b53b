"""Prints all that the tests need. `--oldest` holds the product's needs at their least versions."""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
project, bound = settings["project"], "==" if "--oldest" in sys.argv else ">="
for group in (project["dependencies"], *project["optional-dependencies"].values()):
    print(*(each.replace(">=", bound) for each in group), sep="\n")
print(*settings["dependency-groups"]["test"], sep="\n")
