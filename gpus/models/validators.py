from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _


def above_zero(value: Decimal | int) -> None:
    if value <= 0:
        raise ValidationError(_("Enter a number above zero."), code="above_zero")


# These names end up in Slurm configuration and in commands that people copy into a shell.
plain_name = RegexValidator(
    r"^[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
    _("Use only unaccented letters, digits, dots, hyphens and underscores, starting with a letter or digit."),
)
currency_code = RegexValidator(r"^[A-Z]{3}\Z", _("Enter a three-letter code in capitals, such as CAD."))
