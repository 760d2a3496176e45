"""Typed triggers and argument spans, then attributes, roles and relations."""
