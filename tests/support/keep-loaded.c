/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a GL driver keeps in its globals would look leaked once it is unloaded,
 * so under ASan nothing is. */

#include <dlfcn.h>

#ifdef __SANITIZE_ADDRESS__
int
dlclose (void *handle)
{
  return 0;
}
#endif
