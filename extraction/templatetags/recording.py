from django import template

from extraction.terminal import clock

register = template.Library()
register.filter(clock)
