"""The list of packages, since pyproject.toml cannot both find them and put `docs` inside one."""

from setuptools import find_namespace_packages, setup

found = find_namespace_packages(include=["desktop*", "resources*", "ship_sheets*", "ui*"])
setup(packages=[*found, "resources.manual", "resources.manual.images"], package_dir={"resources.manual": "docs"})
