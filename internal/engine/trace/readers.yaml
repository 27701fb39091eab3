# Each function of the engine that looks at a value, under the reason why a shared build is still exact.
# TestEachReaderIsListed holds this against the code.

It tells the Recorder itself:
- dollars.go unmark
- dollars.go escape
- earlier.go addEarlier
- output.go newResource
- pods/pods.go Transform
- references/evident.go evident
- references/find.go described
- references/references.go follow
- replace/replace.go selectTargets
- texts.go deferText
- texts.go eachOnce
- texts.go mendTexts

Its caller tells the Recorder:
- annotations.go removeAnnotations
- pods/pods.go deploymentSpecs
- references/reference.go mentionOf
- references/references.go setText
- replace/embedded.go embedded
- replace/embedded.go needsQuotes
- replace/hang.go hangs
- replace/source.go partOf
- replace/source.go read
- replace/source.go searchFor
- replace/write.go checkAnnotation
- replace/write.go checkPart
- replace/write.go warnPartial
- replace/write.go write
- replace/write.go writeAsKustomize
- replace/write.go writeBySearch
- track/track.go specFields

It looks under a key whose values are always read or compared, such as kind, name or one of Kustomize's annotations:
- annotations.go takeAnnotations
- files/nameless.go lendNames
- files/nameless.go nameless
- files/resources.go CheckResources
- files/resources.go countItems
- files/slips.go hasListOfItems
- references/evident.go withTargets
- references/reference.go groupIn
- references/reference.go to
- references/references.go setNamespace
- root.go expectHoles
- run.go localConfig
- subjects.go eachDefaultAccount
- subjects.go noteSubjects
- subjects.go subjectLinks
- track/track.go See

It looks for the function's annotations, which no carried value names, and under which a token must be text:
- files/lists.go join
- files/lists.go joinIn
- files/lists.go joinLists

It looks only at keys, on a path that has no token for a list or a map:
- namesakes/namesakes.go isSpared

It leaves a token as it is, and the filler does the same work on the value:
- dollars.go unmarkAll
- finish.go addHash
- finish.go Transform
- output.go finalFacts
- texts.go makeText

It looks at fields of a kustomization or a patch that have no slot:
- copies.go addCopies
- files/paths.go PluginPaths
- patch.go diagnosePatch
- root.go appendTo
- root.go inputOverlay
- root.go writeRoot
- secrets.go copiesIn
- templates.go textOf

No build with tokens runs it:
- disk.go unprintable
- files/difference.go plain
- files/kustomization.go skeleton
- files/kustomization.go SplitOffValues
- internals/helm.go keepingNulls
