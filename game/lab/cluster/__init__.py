"""`--cluster`: plays chunks on dask workers."""
