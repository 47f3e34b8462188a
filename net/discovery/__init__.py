"""Finding tables on the network, and being found."""

from net.discovery.advertiser import Advertiser
from net.discovery.browser import Browser, Survey, survey

__all__ = ["Advertiser", "Browser", "Survey", "survey"]
