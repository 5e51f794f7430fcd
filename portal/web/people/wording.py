"""allauth's strings that our own catalogue translates, to keep to Canadian French and to this site's terms.

Nothing imports this: it is here to be found when messages are extracted.
"""

from django.utils.translation import gettext_noop

OVERRIDDEN = [
    gettext_noop("A user is already registered with this email address."),
    gettext_noop("Are you sure you want to sign out?"),
    gettext_noop("Are you sure?"),
    gettext_noop("Confirmation email sent to %(email)s."),
    gettext_noop("Email"),
    gettext_noop("Forgot your password?"),
    gettext_noop("Primary email address set."),
    gettext_noop("Removed email address %(email)s."),
    gettext_noop("The email address and/or password you specified are not correct."),
    gettext_noop("This email address is already associated with this account."),
    gettext_noop("Unable to confirm %(email)s because it is already confirmed by a different account."),
    gettext_noop("You are about to deactivate authenticator app based authentication. Are you sure?"),
    gettext_noop("You cannot add more than %d email addresses."),
    gettext_noop("You cannot deactivate two-factor authentication."),
    gettext_noop("You cannot generate recovery codes without having two-factor authentication enabled."),
    gettext_noop("You cannot remove your primary email address (%(email)s)."),
    gettext_noop("You have signed out."),
    gettext_noop("Your account has no verified email address."),
    gettext_noop("Your primary email address must be verified."),
]
