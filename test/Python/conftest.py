import os

# In a sanitized build, the tools that tests start have the runtime linked in already.
os.environ.pop("LD_PRELOAD", None)
