"""Why a network decides as it does: decision maps, sensitivity and the written working."""
