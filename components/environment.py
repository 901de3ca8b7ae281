"""The environment variables by which a host, or the launcher, sets up the server's workers."""

ROOM = "BIAS_VARIANCE_LAB_ROOM"  # the addresses for other devices, the likeliest first
LESSONS = "BIAS_VARIANCE_LAB_LESSONS"  # a folder of the host's own
CLASSES = "BIAS_VARIANCE_LAB_CLASSES"  # where live classes are kept: a folder, a Redis URL, or OFF
OFF = "off"
