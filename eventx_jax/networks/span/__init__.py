"""Typed triggers and argument spans, then roles and relations for each pair."""

from eventx_jax.networks.span.network import SpanNetwork

__all__ = ["SpanNetwork"]
