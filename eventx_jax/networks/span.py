class SpanNetwork: pass
