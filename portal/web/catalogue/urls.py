from django.urls import path

from portal.web.catalogue import views

urlpatterns = [
    path("gpus/", views.compare, name="gpus"),
    path("gpus/convert/", views.convert, name="gpu-converter"),
    path("gpus/<int:pk>/", views.gpu, name="gpu"),
    path("clusters/", views.clusters, name="clusters"),
    path("clusters/<slug:slug>/", views.cluster, name="cluster"),
]
