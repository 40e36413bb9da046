from django import template

from extraction.sources.recording import link_at
from extraction.transcript import clock

register = template.Library()
register.filter(clock)
register.filter(link_at)
