# Reads expressions. See docs/privacy.md before using it in a school.
{}
