"""Usage: attributes.py mark|show FILE

`mark` gives FILE a mode, an owner and an extended attribute that a new file would not
have, as far as the user and the file system allow. `show` prints them.
"""

import os
import sys
from contextlib import suppress

action, file = sys.argv[1:]
if action == "mark":
    with suppress(OSError):
        os.setxattr(file, "user.origin", b"archive")
    with suppress(OSError):
        os.chown(file, -1, max(os.getgroups(), default=-1))
    with suppress(OSError):
        os.chown(file, 4711, 4712)
    os.chmod(file, 0o746)
else:
    status = os.stat(file)
    print(status.st_uid, status.st_gid, oct(status.st_mode))
    with suppress(OSError):
        for name in sorted(os.listxattr(file)):
            print(name, os.getxattr(file, name))
