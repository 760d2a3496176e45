"""XLA's options for programs that run only a few times, and so would spend their time on being optimised."""

import jax

QUICK_OPTIONS = {"xla_backend_optimization_level": 0}
if jax.__version_info__ < (0, 11):  # later ones lack the older and quicker code generator
    QUICK_OPTIONS["xla_cpu_use_fusion_emitters"] = False

QUICK_FLAGS = " ".join(f"--{name}={str(value).lower()}" for name, value in QUICK_OPTIONS.items())
