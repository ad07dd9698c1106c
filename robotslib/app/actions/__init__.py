"""Everything that can be done in the explainer. Each action is a function from desk to desk."""

from robotslib.app.actions import files, handing_over, looking, offers, restoring, urls
from robotslib.app.desk import actions

__all__ = ["actions", "files", "handing_over", "looking", "offers", "restoring", "urls"]
