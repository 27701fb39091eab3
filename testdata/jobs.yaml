shared:
- &job {apiVersion: batch/v1, kind: Job, metadata: {name: migrate}, spec: {template: {spec: {containers: [&container {name: job, image: app}]}}}}
- &images [{name: app, newTag: "${xr.spec.tag}"}]
- &named {kustomization: {resources: [*job], images: *images, nameSuffix: "-${xr.spec.tag}"}}
- &unnamed {kustomization: {resources: [*job], images: *images}}
- &v1 {spec: {tag: v1}}
- &v2 {spec: {tag: v2}}
- &v3 {spec: {tag: v3}}
- &merge {env: [{select: {kind: Job}, from: [{TAG: "${xr.spec.tag}"}]}]}
- &prefix {includeDesired: true, kustomization: {namePrefix: p-}}

scenarios:
- name: ANewNameRunsItAgain
  before: [{xr: *v1}]
  xr: *v2
  input: {<<: *named, status: {old: "${observed.migrate.metadata.name}"}}
  keys: [job.batch/migrate@migrate-v2]
  creates: [migrate-v2]
  deletes: [migrate-v1]

- {name: OnlyOnce, before: [{xr: *v1}, {}], xr: *v2, input: *named, keys: [job.batch/migrate@migrate-v2]}
- {name: AndForEachRelease, before: [{xr: *v1}, {xr: *v2}], xr: *v3, input: *named, keys: [job.batch/migrate@migrate-v3], creates: [migrate-v3], deletes: [migrate-v2]}

- name: APinnedOneIsNotReadAsTheOldOne
  before: [{xr: *v1}]
  xr: *v2
  input:
    kustomization: {resources: [{<<: *job, metadata: {name: migrate, annotations: {crossplane.io/composition-resource-name: pin}}}], images: *images, nameSuffix: "-${xr.spec.tag}"}
    status: {old: "${observed.pin.metadata.name}"}
  keys: [pin@migrate-v2]
  creates: [migrate-v2]
  deletes: [migrate-v1]

- {name: ANewNameAloneDoesNot, before: [{xr: *v1}], xr: *v2, input: {kustomization: {resources: [*job], nameSuffix: "-${xr.spec.tag}"}}}

- name: AVariableChangesTheTemplateToo
  before: [{xr: *v1}]
  xr: *v2
  input: {<<: *merge, kustomization: {resources: [*job], nameSuffix: "-${xr.spec.tag}"}}
  creates: [migrate-v2]
  deletes: [migrate-v1]

- name: WithItsOldNameItStays
  before: [{xr: *v1}, {}]
  xr: *v2
  input: *unnamed
  want: {job.batch/migrate: {"spec.template.spec.containers[0].image": "app:v1"}}

- {name: UntilItGetsANewOne, before: [{xr: *v1, input: *unnamed}, {input: *unnamed}], xr: *v2, input: *named, creates: [migrate-v2], deletes: [migrate]}
- {name: OrItsOldTemplate, before: [{}, {xr: *v2}], xr: *v1, input: *unnamed}

- name: AFieldThatIsRemovedIsAChange
  before: [{input: {<<: *merge, kustomization: {resources: [*job]}}}]
  xr: *v1
  input: {kustomization: {resources: [*job]}}
  want: {job.batch/migrate: {"spec.template.spec.containers[0].env[0].value": v1}}

- name: WithNoRecordWhatTheServerAddsIsNoChange
  input:
    kustomization:
      namePrefix: new-
      resources: [{<<: *job, spec: {template: {spec: {hostPID: false, containers: [{<<: *container, env: [{name: A, value: ""}], resources: {limits: {cpu: 0.5, memory: 1024Mi}}}]}}}}]
  observed:
    job.batch/migrate:
      <<: *job
      spec: {template: {metadata: {labels: {job-name: migrate}}, spec: {dnsPolicy: ClusterFirst, containers: [{<<: *container, env: [{name: A}], resources: {limits: {cpu: 500m, memory: 1Gi}}}]}}}
  keys: [job.batch/migrate]

- {name: ButANewImageIs, xr: *v2, input: *named, observed: {job.batch/migrate: *job}, keys: [job.batch/migrate@migrate-v2]}

- {name: WhatALaterStepAddsIsNoChange, before: [{}], xr: *v1, input: *unnamed, then: [*merge, *prefix]}

- name: UnlessThatChanges
  before: [{xr: *v1}]
  xr: *v2
  input: {kustomization: {resources: [*job]}}
  then: [*merge, *prefix]
  want: {job.batch/migrate: {"spec.template.spec.containers[0].env[0].value": v1}}

- name: ALaterStepsPrefixIsNoNewName
  before: [{xr: *v1}]
  xr: *v2
  input: *unnamed
  then: [*prefix]
  want: {job.batch/migrate: {metadata.name: p-migrate, "spec.template.spec.containers[0].image": "app:v1"}}

- {name: ButANewNameUnderItIs, before: [{xr: *v1}], xr: *v2, input: *named, then: [*prefix], creates: [p-migrate-v2], deletes: [p-migrate-v1]}
