# The Prometheus operator, from pkg/apis/monitoring of prometheus-operator/prometheus-operator.

- &server {group: monitoring.coreos.com, kind: Prometheus, namespaced: true, ready: {condition: Available}}
- {<<: *server, kind: Alertmanager}
- {<<: *server, kind: PrometheusAgent}
- {<<: *server, kind: ThanosRuler}

- &setting {group: monitoring.coreos.com, kind: ServiceMonitor, namespaced: true, ready: {rule: exists}}
- {<<: *setting, kind: AlertmanagerConfig}
- {<<: *setting, kind: PodMonitor}
- {<<: *setting, kind: Probe}
- {<<: *setting, kind: PrometheusRule}
- {<<: *setting, kind: ScrapeConfig}
