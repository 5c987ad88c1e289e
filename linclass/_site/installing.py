"""What a student installs from: the site's wheel, and the commands that name it."""

from pathlib import Path

from linclass._tooling.address import REQUIREMENT, Address, read_address
from linclass._tooling.wheel import make_wheel, wheel_name

# As book/setup.md writes them. In a browser, book/_static/install.js puts in the real site.
_SITE, _WHEEL = "https://COURSE-SITE/", "install/WHEEL"


def fill_in_address(text: str, address: Address) -> str:
    return text.replace(_SITE + _WHEEL, f"{address.site or _SITE}install/{wheel_name()}")


def install_files(source: Path) -> dict[str, bytes]:
    """By their paths on the site."""
    wheel = f"install/{wheel_name()}"
    files = {wheel: make_wheel(source)}
    if site := read_address(source).site:
        files[REQUIREMENT] = f"linclass @ {site}{wheel}\n".encode()
    return files
