"""What can be wrong in a spreadsheet or a BG Stats file, in words."""

from flask_babel import gettext as _

from companion.web.refusals import Wording

FILE_REFUSALS: dict[str, Wording] = {
    "in_row": lambda d: _("Row %(row)s: %(cause)s", **d),
}
