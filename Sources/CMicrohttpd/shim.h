#include <microhttpd.h>

/// Swift cannot call a C variadic function, so this fixes the arguments of `MHD_get_connection_info`.
static inline const union MHD_ConnectionInfo *whistle_connection_info(
    struct MHD_Connection *connection, enum MHD_ConnectionInfoType kind
) {
    return MHD_get_connection_info(connection, kind);
}
