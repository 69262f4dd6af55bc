"""What Hexwake says of itself."""

VERSION = "0.1.0"
NOTICE = (
    "Hexwake is an unofficial fan tool, free under the MIT licence. It is not made or endorsed by the publishers "
    "of the games that it referees, and ships none of their ship statistics, artwork or text.\n\n"
    "The altitude rules are by S. Bradley."
)
