# The ConfigMap that the claim names.
apiVersion: v1
kind: ConfigMap
metadata:
  name: notify-settings
  namespace: shop
data:
  BATCH_SIZE: "1"
  LOG_LEVEL: info
