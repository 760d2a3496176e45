"""The kinds of model. To add one, name its settings here."""

from eventx_jax.models.baselines.settings import BaselineSettings
from eventx_jax.models.incidents.settings import IncidentSettings
from eventx_jax.models.match.settings import MatchSettings
from eventx_jax.models.nouns.settings import NounSettings
from eventx_jax.models.span.settings import SpanSettings

ModelSettings = MatchSettings | SpanSettings | BaselineSettings | NounSettings | IncidentSettings
