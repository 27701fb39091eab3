# Kustomizations that pack refuses, and what it says. The server is in world.yaml.
NoSuchRef: {text: "resources: ['$PRIVATE/org/app//base?ref=v9']", says: no such ref}
NoSuchRepository: {text: "components: ['$PRIVATE/org/nothing.git?ref=v1']", says: no such repository}
NoSuchDirectory: {text: "components: ['$PRIVATE/org/app//nothing?ref=v1']", says: no such directory}
NoSuchFile: {text: "patches: [{path: '$PRIVATE/files/nothing.yaml?token=hunter2'}]", says: "patches: cannot fetch $SERVER/private/files/nothing.yaml: the server answers 404"}
AWrongLogin: {text: "resources: ['http://user:not-hunter2@$HOST/private/org/app']", says: refuses the login}
ALoginThatIsNoURL: {text: "components: ['http://user:a/hunter2@$HOST/org/app']", says: "cannot fetch $SERVER/org/app"}
ARefThatIsAnOption: {text: "components: ['$DISK/org/app//extra?ref=--dry-run']", says: an option}
OneBaseAtTwoRefs: {text: "components: ['$SERVER/org/app//extra?ref=v1', '$SERVER/org/app//extra?ref=main']", says: listed twice}
ABaseThatClimbsOut: {text: "resources: ['$SERVER/org/faulty//climbs?ref=v1']", says: ../../../../mine is outside the repository}
ABaseThatLinksOut: {text: "resources: ['$SERVER/org/faulty//links?ref=v1']", says: links/kustomization.yaml}
ABaseThatIncludesItself: {text: "resources: ['$SERVER/org/faulty//circle?ref=v1']", says: includes itself}
ABrokenBase: {text: "resources: ['$SERVER/org/faulty//broken?ref=v1']", says: broken/missing.yaml does not exist}
ARepeatedField: {text: "resources: [mine]\nresources: ['$SERVER/org/app//base?ref=v1']", says: has resources twice}
NoSuchVersion: {text: "helmCharts: [{name: web, repo: $PRIVATE/charts, version: 9.0.0}]", says: "helmCharts: web: the repository has no such chart or version"}
NoSuchChartRepository: {text: "helmCharts: [{name: web, repo: $PRIVATE/nothing}]", says: no such chart repository}
NoRepo: {text: "helmCharts: [{name: web}]", says: not in chartHome}
NoValuesFile: {text: "helmCharts: [{name: web, repo: $SERVER/charts, valuesFile: nothing.yaml}]", says: nothing.yaml does not exist}
ValuesFromOutside: {text: "helmCharts: [{name: web, repo: $SERVER/charts, valuesFile: ../composition.yaml}]", says: is not in or below}
AChartThatFails: {text: "helmCharts: [{name: fickle, repo: $SERVER/charts, valuesInline: {fail: hunter2}}]", says: fickle/templates/secret.yaml}
OneReleaseTwice:
  text: "helmCharts: [{name: web, repo: $SERVER/charts}, {name: web, repo: $SERVER/charts, valuesInline: {size: 2}}]"
  says: give each a releaseName
ARandomValue: {text: "helmCharts: [{name: fickle, repo: $SERVER/charts, valuesInline: {password: true}}]", says: stringData.password of Secret login differs from run to run}
ARandomKey: {text: "helmCharts: [{name: fickle, repo: $SERVER/charts, valuesInline: {key: true}}]", says: stringData of Secret login differs}
ARandomName: {text: "helmCharts: [{name: fickle, repo: $SERVER/charts, valuesInline: {name: true}}]", says: metadata.name of a Secret differs}
ATimestamp: {text: "helmCharts: [{name: fickle, repo: $SERVER/charts, valuesInline: {time: true}}]", says: stringData.time of Secret login differs}
AnInlinePluginThatContainsItself: {text: "transformers: ['{apiVersion: builtin, a: &a {b: *a}}']", says: contains itself}
