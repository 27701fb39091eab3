# This waits until the database has published its details.
apiVersion: v1
kind: Secret
metadata:
  name: connection
stringData:
  host: ${connections.db.address}
  port: ${connections.db.port}
  username: ${connections.db.username}
  password: ${connections.db.password}
  # Left out while there is no replica.
  readHost: ${observed.?replica.status.atProvider.address}
